test_env = environment({
  'G_DEBUG': 'fatal-warnings',
  'G_SLICE': 'always-malloc',
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'GSETTINGS_BACKEND': 'memory',
  'GIO_USE_VFS': 'local',
  'LANGUAGE': '',
  'LC_ALL': 'C.UTF-8',
  'LSAN_OPTIONS': 'suppressions=' + meson.current_source_dir() / 'support' / 'leaks.supp',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
  # Tests run side by side, so idle OpenMP threads must not spin.
  'OMP_WAIT_POLICY': 'passive',
})

support_dep = declare_dependency(
  link_with: static_library('support', 'support/support.c', dependencies: present_dep),
  include_directories: include_directories('.'),
  dependencies: present_dep,
)

# A folder lists `unit_tests` (NAME stands for test-NAME.c) and may add `unit_sources` and
# `unit_deps`, which all its tests share.
foreach folder : [
  'engine/base',
  'engine/table',
  'engine/data',
  'engine/metrics',
  'engine/import',
  'engine/tree',
  'engine/learners',
  'engine/learners/trees',
  'engine/combine',
  'engine/validation',
  'engine/inference',
  'engine/inspect',
  'engine/explain',
  'engine/uncertainty',
  'engine/analysis',
  'engine/lessons',
  'engine/project',
  'present',
  'charts',
  'charts/ensembles',
  'cli',
  'app',
]
  unit_tests = []
  unit_sources = []
  unit_deps = []
  subdir(folder)
  suite = folder.split('/')[-1]
  foreach name : unit_tests
    test(name,
      executable('test-@0@-@1@'.format(suite, name), folder / 'test-@0@.c'.format(name),
        unit_sources,
        dependencies: [support_dep, unit_deps],
      ),
      depends: codecs_lib, suite: suite, env: test_env, protocol: 'tap', timeout: 300,
    )
  endforeach
endforeach

subdir('locale')
subdir('e2e')
subdir('bench')
subdir('fuzz')

validators = {
  'desktop-file-validate': [desktop_file],
  'appstreamcli': ['validate', '--no-net', metainfo_file],
}
foreach name, arguments : validators
  validator = find_program(name, required: false)
  if validator.found()
    test(name, validator, args: arguments, suite: 'data')
  endif
endforeach
