unit_tests = ['export', 'kinds', 'numbers', 'plot']
unit_sources = files('scene.c')
unit_deps = [charts_dep]
