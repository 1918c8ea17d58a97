extends Node3D
# Uses the headset if there is one. Otherwise the Playback node plays a recording, and a spectator's
# camera watches. Tab then changes to the user's own view.

const SPECTATOR_OFFSET := Vector3(1.7, 1.7, 2.4)  # From the player.

@onready var _player: Node3D = $Player
@onready var _headset: XRCamera3D = $Player/XROrigin3D/XRCamera3D
@onready var _spectator: Camera3D = $Spectator


func _ready() -> void:
	var openxr := XRServer.find_interface("OpenXR")
	if openxr and openxr.is_initialized():
		DisplayServer.window_set_vsync_mode(DisplayServer.VSYNC_DISABLED)
		get_viewport().use_xr = true
		_headset.make_current()
	else:
		_spectator.make_current()


func _process(_delta: float) -> void:
	_spectator.look_at_from_position(
		_player.position + SPECTATOR_OFFSET, _player.position + Vector3(-0.5, 0.9, -0.6)
	)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"ui_focus_next") and not get_viewport().use_xr:
		(_headset if _spectator.current else _spectator).make_current()
