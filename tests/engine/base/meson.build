unit_tests = ['base', 'format', 'replace']
