unit_tests = ['contract', 'weights']
unit_sources = files('../inference/scenario.c')
