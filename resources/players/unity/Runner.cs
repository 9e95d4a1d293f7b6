using Framefall;
using UnityEngine;

[RequireComponent(typeof(FramefallSprite))]
public class Runner : MonoBehaviour
{
    public TextAsset map;
    public BodyInput keys; // Set it from your input.
    FramefallSprite sprite;
    Playthrough play;

    void Awake()
    {
        sprite = GetComponent<FramefallSprite>();
        sprite.keepsTime = false;
        play = new Playthrough(ExportedJson.Read<MapData>(map.text, map.name));
    }

    void Update()
    {
        Body body = play.Body;
        sprite.Face(new Vector2((float)keys.Move, 0));
        sprite.Animator.Play(!body.Grounded ? "jump" : keys.Move != 0 ? "run" : "idle", restart: false);
        play.Update(Time.deltaTime * 1000.0, keys, sprite.Player);
        transform.position = new Vector3((float)body.DrawX, (float)-body.DrawY, 0) / sprite.Asset.PixelsPerUnit;
    }
}
