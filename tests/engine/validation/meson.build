unit_tests = ['choose', 'cross-validate', 'folds', 'identity', 'screen']
unit_sources = files('request.c')
