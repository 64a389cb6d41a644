unit_tests = ['format']
