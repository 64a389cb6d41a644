unit_tests = ['analysis', 'edits']
