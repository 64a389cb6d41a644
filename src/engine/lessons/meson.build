engine_sources += files(
  'jury.c',
  'poll.c',
  'sample.c',
)
