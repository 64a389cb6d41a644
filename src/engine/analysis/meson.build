engine_sources += files(
  'analysis.c',
  'edits.c',
  'examples.c',
  'fit-cache.c',
  'members.c',
  'rows.c',
  'settings.c',
  'trained.c',
)
engine_sources += example_resources
