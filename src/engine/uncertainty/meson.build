engine_sources += files(
  'band.c',
  'conformal.c',
  'drift.c',
  'intervals.c',
  'novelty.c',
  'profile.c',
)
