unit_tests = ['dataset', 'target']
unit_sources = files('../inference/scenario.c', '../learners/generated.c')
