<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/muster/Editor/map">
    <file>generate_dialog.ui</file>
    <file>layer_panel.ui</file>
    <file>field_overlay.ui</file>
    <file>field_panel.ui</file>
    <file>place_panel.ui</file>
    <file>resize_dialog.ui</file>
    <file>sidebar.ui</file>
    <file>terrain_list.ui</file>
    <file>tile_palette.ui</file>
    <file>tileset_dialog.ui</file>
    <file>toolbar.ui</file>
  </gresource>
  <gresource prefix="/org/muster/Editor/icons/scalable/actions">
    <file alias="muster-box-symbolic.svg">icons/muster-box-symbolic.svg</file>
    <file alias="muster-brush-symbolic.svg">icons/muster-brush-symbolic.svg</file>
    <file alias="muster-cluster-symbolic.svg">icons/muster-cluster-symbolic.svg</file>
    <file alias="muster-field-symbolic.svg">icons/muster-field-symbolic.svg</file>
    <file alias="muster-ellipse-symbolic.svg">icons/muster-ellipse-symbolic.svg</file>
    <file alias="muster-eraser-symbolic.svg">icons/muster-eraser-symbolic.svg</file>
    <file alias="muster-fill-symbolic.svg">icons/muster-fill-symbolic.svg</file>
    <file alias="muster-grid-symbolic.svg">icons/muster-grid-symbolic.svg</file>
    <file alias="muster-line-symbolic.svg">icons/muster-line-symbolic.svg</file>
    <file alias="muster-objects-symbolic.svg">icons/muster-objects-symbolic.svg</file>
    <file alias="muster-overlay-symbolic.svg">icons/muster-overlay-symbolic.svg</file>
    <file alias="muster-picker-symbolic.svg">icons/muster-picker-symbolic.svg</file>
    <file alias="muster-place-symbolic.svg">icons/muster-place-symbolic.svg</file>
    <file alias="muster-random-symbolic.svg">icons/muster-random-symbolic.svg</file>
    <file alias="muster-region-symbolic.svg">icons/muster-region-symbolic.svg</file>
    <file alias="muster-round-symbolic.svg">icons/muster-round-symbolic.svg</file>
    <file alias="muster-route-symbolic.svg">icons/muster-route-symbolic.svg</file>
    <file alias="muster-same-symbolic.svg">icons/muster-same-symbolic.svg</file>
    <file alias="muster-select-symbolic.svg">icons/muster-select-symbolic.svg</file>
    <file alias="muster-shape-symbolic.svg">icons/muster-shape-symbolic.svg</file>
    <file alias="muster-symmetry-symbolic.svg">icons/muster-symmetry-symbolic.svg</file>
    <file alias="muster-terrain-symbolic.svg">icons/muster-terrain-symbolic.svg</file>
    <file alias="muster-trigger-symbolic.svg">icons/muster-trigger-symbolic.svg</file>
    <file alias="muster-wand-symbolic.svg">icons/muster-wand-symbolic.svg</file>
  </gresource>
</gresources>
