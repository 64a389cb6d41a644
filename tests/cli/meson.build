unit_tests = [
  'apply',
  'categories',
  'changes',
  'compare',
  'deciding',
  'explain',
  'files',
  'folder',
  'inspect',
  'log-target',
  'memory',
  'model-files',
  'outputs',
  'reading',
  'search',
  'validation',
  'workbooks',
]
unit_sources = files('run.c')
unit_deps = [
  json_dep,
  codec_deps,
  declare_dependency(
    compile_args: '-DTUTTI_CLI="@0@"'.format(tutti_cli.full_path()),
    # Building the tests then builds the program that they run.
    sources: custom_target('cli-built',
      output: 'cli-built.h',
      depends: [tutti_cli, codecs_lib],
      command: ['touch', '@OUTPUT@'],
    ),
  ),
]
