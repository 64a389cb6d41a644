unit_tests = ['charts']
unit_sources = files('../../engine/studies/study-support.c')
unit_deps = [charts_dep]
