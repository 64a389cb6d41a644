engine_sources += files(
  'comparison.c',
  'entries.c',
  'entry.c',
  'influence.c',
  'interval.c',
  'queries.c',
  'rows.c',
  'scoring.c',
  'selection.c',
  'stored.c',
  'units.c',
  'verdict.c',
)
