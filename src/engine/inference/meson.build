engine_sources += files(
  'comparison.c',
  'entries.c',
  'entry.c',
  'interval.c',
  'queries.c',
  'rows.c',
  'scoring.c',
  'stored.c',
  'verdict.c',
)
