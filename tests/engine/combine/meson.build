unit_tests = ['weights']
unit_sources = files('../inference/scenario.c')
