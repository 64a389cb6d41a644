engine_sources += files(
  'container.c',
  'migrate-trees.c',
  'migrate.c',
  'project.c',
  'recovery.c',
  'stored-analysis.c',
  'stored-changes.c',
  'stored-policy.c',
  'stored-settings.c',
  'stored-view.c',
)
engine_private_deps += dependency('libzstd')
