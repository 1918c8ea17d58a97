extends SceneTree
# Writes the demo's recording: a made-up user who looks round, waves, crouches and sways.
# Usage: godot --headless --script make_recording.gd -- FILE

const RATE := 30.0  # Frames a second.
const SECONDS := 16.0
const EYE_HEIGHT := 1.62


func _initialize() -> void:
	var file := FileAccess.open(OS.get_cmdline_user_args()[0], FileAccess.WRITE)
	file.store_line("time,device,px,py,pz,qx,qy,qz,qw")
	for frame in int(SECONDS * RATE) + 1:
		var time := frame / RATE
		var poses := _perform(time)
		for device in poses:
			var at := poses[device].origin
			var turn := poses[device].basis.get_rotation_quaternion()
			var numbers := "%.4f,%.4f,%.4f" % [at.x, at.y, at.z]
			numbers += ",%.5f,%.5f,%.5f,%.5f" % [turn.x, turn.y, turn.z, turn.w]
			file.store_line("%.4f,%s,%s" % [time, device, numbers])
	quit()


# Rises from 0 to 1 over 0.8 s after `from`, and falls back by `to`.
func _during(time: float, from: float, to: float) -> float:
	return smoothstep(from, from + 0.8, time) * (1.0 - smoothstep(to - 0.8, to, time))


func _perform(time: float) -> Dictionary[String, Transform3D]:
	var look := _during(time, 1.0, 4.5) * sin((time - 1.0) * 1.8)
	var wave := _during(time, 4.5, 8.0)
	var crouch := _during(time, 8.2, 11.0)
	var sway := _during(time, 11.2, 15.8)
	var beat := sin(time * PI)

	var shift := Vector3(0.22 * sway * beat, -0.42 * crouch - 0.05 * sway * beat * beat, -0.14 * crouch)
	var gaze := Basis.from_euler(Vector3(-0.08 - 0.2 * crouch, 0.7 * look, -0.1 * sway * beat))
	var poses: Dictionary[String, Transform3D] = {
		"head": Transform3D(gaze, Vector3(0.0, EYE_HEIGHT, 0.0) + shift)
	}
	for side: float in [-1.0, 1.0]:
		var hand := Transform3D(Basis(Vector3.RIGHT, -0.3), Vector3(0.25 * side, 0.82, -0.02))
		var raised := Transform3D(Basis(Vector3.RIGHT, 1.0), Vector3(0.22 * side, 1.2, -0.3))
		raised.origin.y += 0.12 * sway * side * beat
		hand = hand.interpolate_with(raised, maxf(crouch, sway))
		if side > 0.0:
			var swing := 0.35 * sin(time * 9.0)
			var palm_ahead := Basis(Vector3.UP, -PI / 2.0) * Basis(Vector3.RIGHT, 2.6)
			var waving := Transform3D(
				Basis(Vector3.FORWARD, swing) * palm_ahead, Vector3(0.4 + 0.25 * swing, 1.62, -0.16)
			)
			hand = hand.interpolate_with(waving, wave)
		poses["right_hand" if side > 0.0 else "left_hand"] = hand.translated(shift)
	return poses
