engine_sources += files(
  'analysis.c',
  'edits.c',
  'examples.c',
  'members.c',
  'rows.c',
  'settings.c',
  'trained.c',
)
engine_sources += example_resources
