unit_tests = [
  'bulk',
  'by-hand',
  'export',
  'kinds',
  'numbers',
  'plot',
  'report',
  'rows',
  'theme',
  'trained-lessons',
  'words',
]
unit_sources = files('scene.c')
unit_deps = [charts_dep]
