unit_tests = ['project']
