# pyatspi and PIL come with the system's Python, which need not be the first on the path.
e2e_python = find_program('/usr/bin/python3', 'python3')

bounds_module = shared_module('bounds', 'bounds.c', dependencies: adwaita_dep)

e2e_env = test_env
e2e_env.set('TUTTI', tutti_app.full_path())
e2e_env.set('PYTHONDONTWRITEBYTECODE', '1')
# The accessibility library warns harmlessly in the test itself. The driver sets this for the app.
e2e_env.set('G_DEBUG', '')

e2e_tests = [
  'blend',
  'boosting',
  'chart',
  'compare',
  'deciding',
  'diagnosis',
  'encoding',
  'ensembles',
  'explain',
  'first_screen',
  'keyboard',
  'lessons',
  'model_files',
  'overrides',
  'playground',
  'predict',
  'reading',
  'rough',
  'rows',
  'saving',
  'search',
  'settings',
  'sidebar',
  'train',
  'train_dialog',
  'undo',
  'validation',
  'workbooks',
]

foreach name : e2e_tests
  test(name, e2e_python,
    args: files('test_@0@.py'.format(name)),
    depends: [tutti_app, codecs_lib, compiled_schemas, bounds_module],
    suite: 'e2e', env: e2e_env, timeout: 900,
  )
endforeach
