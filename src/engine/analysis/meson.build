engine_sources += files(
  'analysis.c',
  'apply.c',
  'edits-files.c',
  'edits-members.c',
  'edits.c',
  'examples.c',
  'fit-cache.c',
  'kinship.c',
  'members.c',
  'pairing.c',
  'placement.c',
  'predictors.c',
  'rows.c',
  'settings.c',
  'sources.c',
  'trained.c',
)
engine_sources += example_resources
