engine_sources = []
engine_private_deps = []

# Each folder uses only those listed before it.
foreach folder : [
  'base',
  'table',
  'data',
  'metrics',
  'model',
  'import',
  'tree',
  'learners',
  'learners/trees',
  'combine',
  'validation',
  'inference',
  'inspect',
  'uncertainty',
  'analysis',
  'lessons',
  'project',
]
  subdir(folder)
endforeach

engine_lib = shared_library('tutti', engine_sources,
  include_directories: src_include,
  dependencies: [gio_dep, math_dep, openmp_dep, engine_private_deps],
  # Calls within the library, some of them made for every cell, then go straight to their function.
  link_args: '-Wl,-Bsymbolic-functions',
  install: true,
  install_dir: private_libdir,
)

engine_dep = declare_dependency(
  link_with: engine_lib,
  include_directories: src_include,
  dependencies: [gio_dep, math_dep],
)

# Loaded on demand, from beside the engine: see table/formats/codecs.h.
codecs_lib = shared_library('tutti-codecs', codec_sources,
  dependencies: [engine_dep, codec_deps],
  link_args: '-Wl,-Bsymbolic-functions',
  install: true,
  install_dir: private_libdir,
  install_rpath: '$ORIGIN',
)
