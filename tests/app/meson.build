unit_tests = [
  'job',
  'reload',
  'session',
  'table-source',
  'undo',
]
unit_deps = [app_dep]
unit_sources = files('random-edits.c')
