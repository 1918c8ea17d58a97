extends "suite.gd"
# Two instances of Godot on loopback. This one is the server, and starts the other, whose player
# plays the demo's recording on a turned origin and then walks. It runs in real time.

const ORIGIN := Transform3D(Basis(Vector3.UP, 1.0), Vector3(4.0, 1.0, -3.0))
const JOINTS := ["Head", "Hips", "LeftHand", "RightHand"]
const SECONDS := 7.0


# Carries the player's own joints to the server, which compares them with what it shows.
class Witness:
	extends Node
	var frames := []

	@rpc("any_peer", "reliable")
	func tell(joints):
		frames.append(joints)


func add_player(id: int) -> Witness:
	stage.name = "Stage"
	stage.add_avatar().name = "Body"
	var synchronizer := LimberSynchronizer.new()
	synchronizer.name = "Synchronizer"
	stage.body.add_child(synchronizer)
	stage.avatar.set_multiplayer_authority(id)
	var witness := Witness.new()
	witness.name = "Witness"
	stage.add_child(witness)
	return witness


func test_a_remote_player():
	Engine.max_fps = 60
	var peer := ENetMultiplayerPeer.new()
	if OS.has_environment("LIMBER_PORT"):
		peer.create_client("127.0.0.1", int(OS.get_environment("LIMBER_PORT")))
		get_multiplayer().multiplayer_peer = peer
		await play()
		return
	peer.set_bind_ip("127.0.0.1")
	peer.create_server(0)
	get_multiplayer().multiplayer_peer = peer
	OS.set_environment("LIMBER_PORT", str(peer.host.get_local_port()))
	var project := ProjectSettings.globalize_path("res://")
	var words := ["--headless", "--path", project, "--script", get_script().resource_path]
	var other := OS.create_process(OS.get_executable_path(), words)
	await watch(await get_multiplayer().peer_connected)
	while OS.is_process_running(other):
		await process_frame
	check(OS.get_process_exit_code(other) == 0, "the other instance passes")


func play():
	await get_multiplayer().connected_to_server
	await wait(1.5)  # The server's node asks for packets before this one is there, which Godot reports.
	_log.messages.clear()
	var witness := add_player(get_multiplayer().get_unique_id())
	stage.origin.transform = ORIGIN
	var playback := stage.add_playback("res://demo/recording.csv")
	playback.play()
	await wait(0.1)
	var tell := func(): witness.tell.rpc_id(1, JOINTS.map(stage.joint))
	await wait(SECONDS, tell)
	playback.set_process(false)
	var walk := func():
		stage.origin.position.x += 1.2 * root.get_process_delta_time()
		tell.call()
	await wait(2.5, walk)
	await wait(1.0, tell)
	get_multiplayer().multiplayer_peer.close()


func watch(id: int):
	stage.stand()  # The server's own headset must not drive the other player.
	stage.camera.make_current()
	stage.add_box(ORIGIN.origin + Vector3(3.0, 0.1, 0.0), Vector3(2.0, 0.1, 2.0))  # Only the viewer has it.
	var witness := add_player(id)
	await wait(0.1)
	check(not stage.skeleton.visible, "the player is hidden until their packets come")
	var shown := []
	var speeds := []
	while id in get_multiplayer().get_peers():
		await process_frame
		if stage.body.has_pose():
			shown.append(JOINTS.map(stage.joint))
			speeds.append(stage.body.get_walk_velocity().x)
	check(stage.skeleton.visible and stage.skeleton.get_child(0).layers == 1, "all of them is shown")
	check_above(shown.size(), 30, "the count of frames")
	check_above(stage.footsteps.size(), 2, "the count of footsteps")
	check(speeds.any(func(speed): return absf(speed - 1.2) < 0.05), "the walk's velocity arrives")
	check_below(absf(stage.joint("LeftToes").y - ORIGIN.origin.y - 0.12), 0.03, "the toes' distance from the step")

	# The delay is the receiver's own affair, so each frame is held to the nearest that was sent.
	var errors := shown.map(func(joints): return witness.frames.map(distance.bind(joints)).min())
	errors.sort()
	var typical: float = errors[int(0.9 * errors.size())]
	print("    nine frames in ten have every joint within %.1f mm" % (1000.0 * typical))
	check_below(typical, 0.03, "the error")
	check_near(shown[-1][0], witness.frames[-1][0], 0.03, "the head, at the end,")
	var highest: float = shown.map(func(joints): return joints[3].y).max()
	check_above(highest, ORIGIN.origin.y + 1.4, "the waving hand's height")


func distance(a: Array, b: Array) -> float:
	return range(a.size()).map(func(i): return a[i].distance_to(b[i])).max()
