engine_sources += files(
  'double-parse.cpp',
  'double-print.cpp',
  'label.c',
  'levels.c',
  'options.c',
  'read.c',
  'summary.c',
  'table-variant.c',
  'table.c',
  'write.c',
)

meson.get_compiler('cpp').has_header('fast_float/fast_float.h', required: true)
engine_private_deps += cc.find_library('csv', has_headers: 'csv.h')
