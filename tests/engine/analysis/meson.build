unit_tests = ['analysis']
