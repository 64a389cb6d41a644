unit_tests = ['export', 'kinds', 'numbers', 'plot', 'theme', 'words']
unit_sources = files('scene.c')
unit_deps = [charts_dep]
