engine_sources += files(
  'apply.c',
  'export.c',
  'pairing.c',
  'sheet.c',
)
