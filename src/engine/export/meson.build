engine_sources += files(
  'apply.c',
  'export.c',
  'layout.c',
  'pairing.c',
  'sheet.c',
)
