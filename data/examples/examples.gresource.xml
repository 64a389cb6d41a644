<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/tutti/Tutti/examples">
    <file>apartments.csv</file>
    <file>average.csv</file>
    <file>bread.csv</file>
    <file>cars.csv</file>
    <file>any-model.csv</file>
    <file>hard-vote.csv</file>
    <file>my-model.csv</file>
    <file>penguin-predictions.csv</file>
    <file>penguins.csv</file>
    <file>soft-vote.csv</file>
    <file>weighted-vote.csv</file>
  </gresource>
</gresources>
