unit_tests = ['scores']
unit_sources = files('../inference/scenario.c')
