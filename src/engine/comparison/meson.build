engine_sources += files(
  'ballot.c',
  'comparison.c',
  'core.c',
  'diversity.c',
  'entry.c',
  'findings-voting.c',
  'findings.c',
  'interval.c',
  'rows.c',
  'scoring.c',
  'stored.c',
  'verdict.c',
)
