<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/muster/Editor">
    <file>style.css</file>
  </gresource>
  <gresource prefix="/org/muster/Editor/icons/scalable/actions">
    <file alias="muster-ai-symbolic.svg">icons/muster-ai-symbolic.svg</file>
    <file alias="muster-game-symbolic.svg">icons/muster-game-symbolic.svg</file>
    <file alias="muster-map-symbolic.svg">icons/muster-map-symbolic.svg</file>
    <file alias="muster-scenario-symbolic.svg">icons/muster-scenario-symbolic.svg</file>
    <file alias="muster-steering-symbolic.svg">icons/muster-steering-symbolic.svg</file>
    <file alias="muster-step-symbolic.svg">icons/muster-step-symbolic.svg</file>
    <file alias="muster-units-symbolic.svg">icons/muster-units-symbolic.svg</file>
    <file alias="org.muster.Editor.svg">icons/org.muster.Editor.svg</file>
  </gresource>
</gresources>
