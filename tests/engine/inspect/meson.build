unit_tests = ['bagging', 'bias-variance', 'boosting', 'round-story', 'storage']
unit_sources = files('study-support.c')
