extends SceneTree
## Replays the traces of script.ts on the GDScript player.
##
## Where TypeScript throws, the player reports and goes on. So an error here ends the listener that it came in, and the
## first is printed once the script's command is done.

const Kinds := preload("addons/framefall/cell_kinds.gd")

const ANIMATOR_SIGNALS := {
	"notify": "notified", "rangeStart": "range_started", "rangeEnd": "range_ended", "frame": "frame_entered", "end": "pass_ended"
}
const OBJECT_SIGNALS := {
	"pickup": "picked_up", "unlock": "unlocked", "checkpoint": "checkpoint_reached", "spring": "sprung",
	"door": "door_entered", "goal": "goal_reached",
}
const BODY_FIELDS := "x y vx vy draw_x draw_y grounded climbing dashing wall_sliding on_hazard off_map waiting"
const NOT_FINITE := { "NaN": NAN, "Infinity": INF, "-Infinity": -INF }


class Role:
	var animator: FramefallAnimator
	var graph: FramefallAnimationGraph

	func player() -> FramefallPlayer:
		if graph:
			return graph
		return animator


## What one script has made.
class Stage:
	var lines := PackedStringArray()
	var first_error := ""
	## In the command that is running, rather than in a listener of it.
	var has_failed := false
	var roles: Array[Role] = []
	var role: Role
	var arena := FramefallArena.new()
	var fighters: Array[FramefallFighter] = []
	var connections: Array[Array] = []
	var heard: Array[int] = []
	var saved := {}
	var map: FramefallTileMap
	var body: FramefallBody
	var play: FramefallPlaythrough
	var level: Dictionary
	var maps: Dictionary

	func run_all(commands: Array) -> void:
		for command: Array in commands:
			first_error = ""
			run(command)
			if first_error:
				write(["error", first_error])
		# Each listener holds the stage.
		while connections:
			disconnect_from(connections.pop_back())

	func fail(message: String) -> void:
		has_failed = true
		first_error = first_error if first_error else message

	func write(fields: Array) -> void:
		var line := ""
		var bits := PackedByteArray([0, 0, 0, 0, 0, 0, 0, 0])
		for field: Variant in fields:
			if field is String:
				line += field + "\t"
			else:
				bits.encode_double(0, float(field))
				bits.reverse()
				line += "#%s\t" % bits.hex_encode()
		lines.append(line)

	## Unless the command would have thrown by now.
	func write_result(fields: Array) -> void:
		if not first_error:
			write(fields)

	func run(command: Array) -> void:
		has_failed = false
		var c := command.map(decoded)
		match c[0]:
			"sprite":
				role = Role.new()
				role.animator = FramefallAnimator.new(c[1])
				roles.append(role)
			"select": role = roles[c[1]]
			"graph": role.graph = FramefallAnimationGraph.new(role.animator)
			"on": listen(c[1], c[2], c[3], c[4])
			"off": disconnect_from(connections[c[1]] if c[1] < connections.size() else [])
			"play": role.animator.play(c[1], c[2])
			"stop": role.animator.stop()
			"seek": role.animator.seek(c[1])
			"update": role.player().update(c[1])
			"speed", "paused", "flipX": role.animator.set(c[0].to_snake_case(), c[1])
			"setDirection": role.animator.set_direction(c[1])
			"face": role.animator.face(c[1][0], c[1][1])
			"set": role.graph.set(c[1], c[2])
			"trigger": role.graph.trigger(c[1])
			"look": look(role.animator)
			"save": save(owner_of(c[1]))
			"restore": owner_of(c[1]).restore(saved[owner_of(c[1])])
			"throw": fail(c[1])

			"map": map = FramefallTileMap.new(without_slopes(c[1]) if c[2] else c[1])
			"chunks": map = FramefallChunkedMap.new(c[1], load_chunk.bind(c[2]), free_chunk)
			"loadAround":
				(map as FramefallChunkedMap).load_around(c[1], c[2], c[3])
				write(["loaded", (map as FramefallChunkedMap).loaded.size()])
			"freeAll": (map as FramefallChunkedMap).free_all()
			"cellAt": write_cell(Kinds.shape_of(map.cell_at(c[1][0], c[1][1])).traits)
			"sweep": sweep(c[1].map(decoded), c[2], c[3])
			"project": project(c[1], Rect2i(c[2][0], c[2][1], c[2][2], c[2][3]))

			"body": body = FramefallBody.new(map, c[1].merged({ "x": c[2], "y": c[3] }))
			"level": begin(c[1], {})
			"levelOnMap": begin(c[1].merged({ "cell_at": map.cell_at }), {})
			"world": begin(c[1], c[2])
			"start": play.start({ "room": c[1], "x": c[2], "y": c[3], "items": c[4] })
			"move":
				body.update(c[1], c[2], role.player() if role else null)
				write_result(["body"] + Array(BODY_FIELDS.split(" ")).map(body.get))
			"moveTo": body.move_to(c[1], c[2])
			"x", "y", "vx", "vy": body.set(c[0], c[1])
			"lookAround": look_around()

			"fighter":
				var place: Variant = c[1]
				fighters.append(arena.add(role.player(), { "place": place if place else body, "team": c[2] if c[2] else "" }))
			"keys": fighters[c[1]].input = c[2]
			"dismiss": arena.remove(fighters[c[1]])
			"fight": fight(c[1])
			_: push_error("Unknown command %s" % c[0])

	func decoded(value: Variant) -> Variant:
		return NOT_FINITE.get(value, value) if value is String else value

	func owner_of(what: String) -> Object:
		return role.get(what) if what in ["animator", "graph"] else get(what)

	## Through JSON, as a saved game would go.
	func save(owner: Object) -> void:
		var snapshot: Dictionary = owner.call("save")
		if not has_failed:
			saved[owner] = FramefallJson.parse(JSON.stringify(snapshot, "", false, true))

	func listen(type: String, skips: int, times: int, reaction: Array) -> void:
		var id := connections.size()
		var source := source_of(type)
		var listener := func(value: Variant, late_ms: float) -> void:
			write([type, id] + fields_of(type, value, late_ms, source.get_object()))
			var turn := heard[id] - skips
			heard[id] += 1
			var had_failed := has_failed
			for command: Array in reaction if turn >= 0 and turn < times else []:
				run(command)
				if has_failed:
					break
			has_failed = had_failed
		source.connect(listener)
		connections.append([source, listener])
		heard.append(0)

	func disconnect_from(connection: Array) -> void:
		if connection and connection[0].get_object() and connection[0].is_connected(connection[1]):
			connection[0].disconnect(connection[1])

	func source_of(type: String) -> Signal:
		match type:
			"transition": return role.graph.transitioned
			"land": return body.landed
			"hazard": return body.hazard_touched
			"fallOff": return body.fell_off
			"tick": return body.ticked
			"room": return play.room_entered
			"respawn": return play.respawned
			"hit": return arena.hit_landed
		return play.get(OBJECT_SIGNALS[type]) if type in OBJECT_SIGNALS else role.animator.get(ANIMATOR_SIGNALS[type])

	func fields_of(type: String, v: Variant, late_ms: float, source: Object) -> Array:
		match type:
			"transition": return [v.from, v.to, late_ms]
			"land": return [v.height, v.time_ms, late_ms]
			"hazard", "fallOff", "tick": return [v.x, v.y, late_ms]
			"room": return [v, late_ms]
			"respawn": return [v.cause == "fall", v.x, v.y, v.from.room, v.from.x, v.from.y, late_ms]
			"hit":
				var who := [fighters.find(v.attacker), fighters.find(v.target), v.box.name, v.hurt_box.name]
				return who + [v.damage, v.hit_stop_ms, v.stun_ms, v.is_combo, late_ms]
		return [v.id, late_ms] if type in OBJECT_SIGNALS else [v if type == "frame" else v.name, late_ms, source.get("frame")]

	func look(a: FramefallAnimator) -> void:
		write(["time", a.animation.name, a.frame, a.ended, a.time_ms, a.pass_ms])
		if not a.image:
			return
		write(["pose", a.direction.name, a.pose.image, a.image.x, a.motion_x, a.motion_y, a.is_range_open("n0")])
		for box: Dictionary in a.boxes:
			write(["box", box.name, box.x, box.y, box.width, box.height])
		var socket := a.socket("muzzle")
		if socket:
			write(["socket", socket.x, socket.y, socket.angle])
		if role.graph:
			write(["graph", role.graph.get("speed"), role.graph.transition.get("to", "")])

	func without_slopes(data: Dictionary) -> Dictionary:
		var rows := "\n".join(data.collision)
		for character: String in data.legend:
			if "floor" in data.legend[character]:
				rows = rows.replace(character, "-" if data.legend[character].get("oneWay") else "#")
		return data.merged({ "collision": rows.split("\n") }, true)

	func load_chunk(file: String, files: Dictionary) -> Dictionary:
		write(["load", file])
		return files[file]

	func free_chunk(_chunk: Dictionary, file: String) -> void:
		write(["free", file])

	func write_cell(traits: int) -> void:
		var row := ["cell", traits & (Kinds.BLOCKED | Kinds.PARTIAL) and not traits & Kinds.ONE_WAY]
		for bit: int in [Kinds.ONE_WAY, Kinds.LADDER, Kinds.HAZARD, Kinds.PARTIAL, Kinds.UNKNOWN]:
			row.append((traits & bit) != 0)
		write(row)

	func sweep(path: Array, drop: bool, follow: bool) -> void:
		var box := { "x": path[0], "y": path[1], "width": path[2], "height": path[3] }
		var t := map.trace(box, path[4], path[5], drop, follow)
		if not t:
			return
		write(["swept", t.x, t.y, t.landed, t.hit_x != null, t.hit_y != null, t.feet, t.lifted, t.hazard, t.waiting, map.is_known(box)])
		for hit: Variant in [t.hit_x, t.hit_y]:
			if hit:
				write(["contact", hit.column, hit.row, hit.x, hit.y])

	func project(grid: Dictionary, area: Rect2i) -> void:
		var seen := FramefallProjection.project(grid, area.position.x / 3.0, area.position.y / 3.0)
		var ground := FramefallProjection.unproject(grid, area.position.x / 3.0, area.position.y / 3.0)
		write(["projected", seen.x, seen.y, ground.x, ground.y])
		write_box("area", FramefallProjection.area_box(grid, area))
		FramefallProjection.for_each_in_draw_order(
			grid, area, func(column: int, row: int) -> void: write_box("tile", FramefallProjection.cell_box(grid, column, row))
		)

	func write_box(kind: String, box: Rect2i) -> void:
		write([kind, box.position.x, box.position.y, box.size.x, box.size.y])

	func begin(json: Dictionary, rooms: Dictionary) -> void:
		level = json
		maps = rooms
		play = FramefallPlaythrough.new(json, rooms)
		body = play.body

	func look_around() -> void:
		write(["in", play.room, body.x, body.y])
		for item in play.items:
			write(["item", item])
		for layer: Dictionary in maps.get(play.room, level).layers:
			for object: Dictionary in layer.get("objects", []):
				write(["object", play.is_gone(object), play.offset_of(object).x, play.offset_of(object).y])

	func fight(delta_ms: float) -> void:
		arena.update(delta_ms)
		for f in arena.fighters:
			write_result(["fighter", f.place.x, f.place.y, f.stop_ms, f.stun_ms, f.stopped_ms, f.animator.time_ms])
		write_result(["next", arena.until_next_ms])


func _init() -> void:
	var errors := preload("errors.gd").new()
	for line in FileAccess.get_file_as_string(OS.get_cmdline_user_args()[0]).split("\n", false):
		var stage := Stage.new()
		errors.pushed.connect(stage.fail)
		stage.run_all(FramefallJson.parse(line))
		stage.lines.append("")
		print("\n".join(stage.lines))
	quit()
