unit_tests = ['contract', 'stack', 'weights']
unit_sources = files('../inference/scenario.c')
