@tool
class_name LimberSynchronizer
extends Node
## Shows a player's [LimberBody] to the other players, over Godot's high-level multiplayer.
##
## Add it as a child of the [LimberBody], at the same path on every peer. On its multiplayer
## authority the body follows the devices and is sent. On every other peer the body follows what
## arrives, in the sender's global coordinates, and is hidden until something has.

# A peer that hears nothing asks again this often, in case the authority's node came later.
const _SUBSCRIBE_PERIOD := 1.0

var _body: LimberBody
var _subscribers: Dictionary[int, bool] = {}
var _silence := INF  # Seconds since the last packet or request.
var _has_warned := false


func _enter_tree() -> void:
	_body = get_parent() as LimberBody
	_silence = INF
	set_process(not Engine.is_editor_hint())


func _exit_tree() -> void:
	if Engine.is_editor_hint() or not _body:
		return
	if _is_remote() and _can_reach(get_multiplayer_authority()):
		_subscribe.rpc_id(get_multiplayer_authority(), false)
	_body._set_network(false, Callable())


func _ready() -> void:
	if not Engine.is_editor_hint():
		_process(0.0)


func _process(delta: float) -> void:
	if Engine.is_editor_hint() or not _body:
		return
	var is_remote := _is_remote()
	_body._set_network(is_remote, Callable() if is_remote else _send)
	_silence += delta
	if is_remote and _silence > _SUBSCRIBE_PERIOD and _can_reach(get_multiplayer_authority()):
		_silence = 0.0
		_subscribe.rpc_id(get_multiplayer_authority(), true)


func _get_configuration_warnings() -> PackedStringArray:
	if get_parent() is LimberBody:
		return []
	return ["LimberSynchronizer must be a child of the LimberBody that it sends or receives."]


# Without a connection, as after a server has gone, a body stays what it was.
func _is_remote() -> bool:
	var peer := multiplayer.multiplayer_peer
	if not peer or peer.get_connection_status() == MultiplayerPeer.CONNECTION_DISCONNECTED:
		return _body._is_remote
	return not is_multiplayer_authority()


func _can_reach(id: int) -> bool:
	var peer := multiplayer.multiplayer_peer
	return (
		peer
		and peer.get_connection_status() == MultiplayerPeer.CONNECTION_CONNECTED
		and id in multiplayer.get_peers()
	)


func _send(packet: PackedByteArray) -> void:
	for id: int in _subscribers.keys():
		if _can_reach(id):
			_receive.rpc_id(id, packet)
		else:
			_subscribers.erase(id)


# Packets go only to peers that have asked, since Godot reports a call to a missing node as an error.
@rpc("any_peer", "call_remote", "reliable")
func _subscribe(is_wanted: bool) -> void:
	if is_wanted and _body:
		_subscribers[multiplayer.get_remote_sender_id()] = true
		_body._introduce()
	else:
		_subscribers.erase(multiplayer.get_remote_sender_id())


@rpc("authority", "call_remote", "unreliable")
func _receive(packet: PackedByteArray) -> void:
	_silence = 0.0
	var error := _body._receive(packet) if _body else ""
	if error and not _has_warned:
		_has_warned = true
		push_warning("LimberSynchronizer: peer %d: %s" % [get_multiplayer_authority(), error])
