engine_sources += files(
  'five-rows.c',
  'jury.c',
  'playground.c',
  'poll.c',
  'sample.c',
  'sketch.c',
)
