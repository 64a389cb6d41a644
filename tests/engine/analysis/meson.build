unit_tests = ['analysis', 'changes', 'edits', 'fits', 'model-files', 'studies']
