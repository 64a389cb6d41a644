engine_sources += files(
  'comparison.c',
  'core.c',
  'entry.c',
  'interval.c',
  'rows.c',
  'scoring.c',
  'stored.c',
  'verdict.c',
)
