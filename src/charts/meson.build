charts_sources = files(
  'theme.c',
)
subdir('studies')

charts_deps = [engine_dep, dependency('pangocairo'), dependency('gdk-pixbuf-2.0')]

charts_dep = declare_dependency(
  link_with: static_library('tutti-charts', charts_sources, dependencies: charts_deps),
  dependencies: charts_deps,
)
