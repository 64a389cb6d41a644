engine_sources += files(
  'error.c',
  'file.c',
  'format.c',
  'i18n.c',
  'memory.c',
  'random.c',
  'replace.c',
  'run.c',
  'sum.c',
  'variant.c',
)
