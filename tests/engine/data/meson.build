unit_tests = ['dataset', 'target', 'target-guess']
unit_sources = files('../inference/scenario.c', '../learners/generated.c')
