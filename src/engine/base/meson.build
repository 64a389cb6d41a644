engine_sources += files(
  'error.c',
  'file.c',
  'format.c',
  'i18n.c',
  'machine.c',
  'memory.c',
  'note.c',
  'random.c',
  'replace.c',
  'run.c',
  'sum.c',
  'variant.c',
)
