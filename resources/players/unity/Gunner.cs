using Framefall;
using UnityEngine;

[RequireComponent(typeof(FramefallSprite))]
public class Gunner : MonoBehaviour
{
    public Transform target;
    FramefallSprite sprite;

    void Awake()
    {
        sprite = GetComponent<FramefallSprite>();
        sprite.Notified += (notify, lateMs) =>
        {
            if (notify.Name == "shell" && sprite.TryGetSocket("muzzle", out var position, out var direction))
                Debug.Log($"Shell from {position} along {direction}, damage {notify.Payload["damage"]}");
        };
        sprite.onEnd.AddListener(ended => sprite.Play("idle"));
    }

    public void Fire()
    {
        sprite.Face(target.position - transform.position);
        sprite.Play("fire");
    }
}
