<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/muster/Editor/lab">
    <file>charts.ui</file>
    <file>form.ui</file>
    <file>heat_view.ui</file>
    <file>matches.ui</file>
    <file>results_view.ui</file>
    <file>sidebar.ui</file>
  </gresource>
  <gresource prefix="/org/muster/Editor/icons/scalable/actions">
    <file>muster-lab-symbolic.svg</file>
  </gresource>
</gresources>
