engine_sources += files(
  'analysis.c',
  'apply.c',
  'edits-files.c',
  'edits-members.c',
  'edits.c',
  'examples.c',
  'fit-cache.c',
  'members.c',
  'pairing.c',
  'predictors.c',
  'rows.c',
  'settings.c',
  'trained.c',
)
engine_sources += example_resources
