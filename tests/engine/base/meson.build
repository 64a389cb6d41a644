unit_tests = ['base', 'format']
