@tool
extends RefCounted
## An exported sprite with its pages and sounds. All who show one sprite share one of these.

const _Art := preload("art.gd")
const _Checks := preload("../checks.gd")

## By their paths, those that are in use.
static var _loaded: Dictionary[String, WeakRef] = {}

var data: Dictionary
## By the names that its notifies have for them.
var sounds: Dictionary[String, AudioStream] = {}

var _folder: String
var _pages: Array[Texture2D] = []


## The sprite at that path, and then all that it holds or plays. They stay loaded while the list is kept.
## Empty, with an error, if it cannot be read.
static func load_all(path: String) -> Array[_Art]:
	var paths: Array[String] = [path]
	var arts: Array[_Art] = []
	# The list grows meanwhile.
	for each: String in paths:
		var art := _at(each)
		if not art and each == path:
			break
		if art:
			arts.append(art)
			for linked: String in art._linked_paths():
				if linked not in paths:
					paths.append(linked)
	return arts


## The sprite that this one calls by that name, or null if it did not load.
func find(name: String) -> _Art:
	return _in_use(_path_of(name))


## A copy with the graph that a map's player has "guessed". Itself, if it has changed too much since that was made.
func with_guessed_graph(guessed: Dictionary) -> _Art:
	var names: Array = data.animations.map(func(animation: Dictionary) -> String: return animation.name)
	if not guessed.ranges.keys().all(names.has):
		return self
	var copy := _Art.new()
	copy.data = data.merged({ "graph": guessed.graph }, true)
	copy.data.animations = data.animations.map(func(animation: Dictionary) -> Dictionary:
		var fitting: Array = guessed.ranges.get(animation.name, []).filter(
			func(added: Dictionary) -> bool: return added.get("lastFrame", added.frame) < animation.durations.size()
		)
		return animation.merged({ "notifies": animation.get("notifies", []) + fitting }, true))
	copy.sounds = sounds
	copy._folder = _folder
	copy._pages = _pages
	return copy


## [param transform] is from the pose's pivot.
func draw(canvas: CanvasItem, pose: Dictionary, transform: Transform2D) -> void:
	var image: Dictionary = data.images[pose.image]
	var page := _pages[image.page]
	if not page:
		return
	var size := Vector2(image.width, image.height)
	var corner := Vector2(image.offsetX - pose.pivot[0], image.offsetY - pose.pivot[1])
	canvas.draw_set_transform_matrix(transform * Transform2D.FLIP_X if pose.get("flipX") else transform)
	canvas.draw_texture_rect_region(page, Rect2(corner, size), Rect2(Vector2(image.x, image.y), size))


static func _in_use(path: String) -> _Art:
	return _loaded[path].get_ref() if path in _loaded else null


static func _at(path: String) -> _Art:
	var known := _in_use(path)
	# The editor stays open from one export to the next.
	if known and not Engine.is_editor_hint():
		return known
	var json: Variant = FramefallJson.read(path)
	if json == null or not _Checks.format(json, "framefall.sprite"):
		return null
	if known and known.data == json:
		return known
	var art := _Art.new()
	art._read(json, path.get_base_dir())
	_loaded[path] = weakref(art)
	return art


func _read(json: Dictionary, folder: String) -> void:
	data = json
	_folder = folder
	for page: Dictionary in data.pages:
		_pages.append(_import(page.image))
	for notify: Dictionary in _notifies():
		if "sound" in notify and notify.sound not in sounds:
			sounds[notify.sound] = _played_once(_import(notify.sound))


## Through Godot's importer, since an exported game has only what that has made of the file.
func _import(file: String) -> Resource:
	var path := _folder.path_join(file)
	if ResourceLoader.exists(path):
		return load(path)
	_Checks.refuse('"%s" needs %s, which is missing or is not a kind of file that Godot imports.', [data.name, path])
	return null


## Godot loops a sound by its import settings, or by a WAV's own loop points. A notify's plays once, as in the editor.
static func _played_once(sound: AudioStream) -> AudioStream:
	if not sound or not (sound.get("loop") or sound.get("loop_mode")):
		return sound
	var once: AudioStream = sound.duplicate()
	once.set("loop", false)
	once.set("loop_mode", AudioStreamWAV.LOOP_DISABLED)
	return once


func _linked_paths() -> Array:
	var links: Array = data.get("attachments", []) + _notifies().map(func(each: Dictionary) -> Variant: return each.get("effect"))
	return links.filter(func(link: Variant) -> bool: return link != null).map(
		func(link: Dictionary) -> String: return _path_of(link.sprite)
	)


func _notifies() -> Array:
	var all := []
	for animation: Dictionary in data.animations:
		all.append_array(animation.get("notifies", []))
	return all


func _path_of(name: String) -> String:
	return _folder.path_join(name + ".json")
