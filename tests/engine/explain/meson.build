unit_tests = ['entries', 'importance', 'shapley']
unit_sources = files('../learners/generated.c')
