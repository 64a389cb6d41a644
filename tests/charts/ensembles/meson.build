unit_tests = ['charts', 'diagnosis']
unit_sources = files('../../engine/inspect/study-support.c')
unit_deps = [charts_dep]
