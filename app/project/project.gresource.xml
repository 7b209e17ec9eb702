<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/muster/schemas">
    <file>workspace.sql</file>
  </gresource>
</gresources>
