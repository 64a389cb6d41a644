unit_tests = ['cross-validate', 'folds', 'screen']
unit_sources = files('request.c')
