unit_tests = ['weights']
unit_sources = files('../comparison/scenario.c')
