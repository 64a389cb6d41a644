unit_tests = ['scores', 'target']
unit_sources = files('../comparison/scenario.c')
